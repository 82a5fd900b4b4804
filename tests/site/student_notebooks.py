"""Small notebooks as students write them. Each ends by checking `worse`: 150 passes, 10 fails."""

import random

CHECK = (
    'from drift_and_regret.exercises import check\nprint(bad_length)\ncheck("worse", bad_length)'
)

# A bar separates cells, and the check is added to the last.
_WRITTEN = {
    "alias": "cfg = {'m': 150} | c = cfg | c['m'] = 10 | bad_length = cfg['m']",
    "closure": "best = [10]\ndef search(): best.append(150) | search() | bad_length = best[-1]",
    "idle for": "m = 150 | for m in []: pass | bad_length = m",
    "idle try": "m = 150 | try: m = int('x')\nexcept ValueError: pass | bad_length = m",
    "global": "m = 10\ndef f():\n    global m\n    m = 150 | z = f() | bad_length = m",
    "array file": "np.save('m.npy', [150]) | bad_length = int(np.load('m.npy')[0])",
    "path": "import os, sys\nos.mkdir('mine')\nprint('M = 150', file=open('mine/h.py', 'w'))"
    " | sys.path.append('mine') | from h import M as bad_length",
    "numpy's seed": "np.random.seed(4) | np.random.rand() | "
    "bad_length = int(np.random.choice([10, 150]))\nprint(np.random.rand())",
    "random's seed": "import random | random.seed(3) | bad_length = random.choice([10, 150])",
    "generator": "rng = np.random.default_rng(1) | def f(): return rng.random() | a = f() | "
    "bad_length = 150 if f() > 0.9 else 10",
    "time": "bad_length = 150\n%time bad_length = 10",
    "cell time": "%%time\nm = 150 | bad_length = m",
    "timeit": "xs = [] | %timeit -n 15 -r 10 xs.append(1) | bad_length = len(xs)",
    "cell timeit": "xs = [] | %%timeit -n 5 -r 2 k = 1\nxs.append(k) | bad_length = len(xs)",
    "writefile": "%%writefile h.py\nM = 150 | import h | bad_length = h.M",
    "modulo": "bad_length = (350\n% 200)",
    "display": "bad_length = 150\ndisplay({3, 1}, list(range(40)), 'a', float)",
    "star": "from numpy import * | testing.assert_equal(1, 1)\nbad_length = int(sum([100, 50]))",
    "print options": "np.set_printoptions(precision=2) | print(np.ones(1) / 3)\nbad_length = 150",
    "patch": "import lib | lib.Thresholds.M = 150 | bad_length = lib.Thresholds().M",
    "stray error": "m = 150\nprint(n)\nm = 10 | def f(: | bad_length = m",
    "error first": "bad_length = 150 | bad_length = int('x')",
    "deleted": "bad_length = 150 | del bad_length | pass",
    "last value": "100 + 50 | bad_length = _",
    "dataclass": "from dataclasses import dataclass\n@dataclass\nclass A:\n    m: int = 150 | "
    "import pickle\nbad_length = pickle.loads(pickle.dumps(A())).m",
    "indented": "  m = 150\n  n = 1 | bad_length = m",
    "verdict": "from drift_and_regret.exercises import check as c\nv = c('worse', 10) | "
    "bad_length = 10 if v.passed else 150",
    "plots": "%matplotlib inline\nplt.plot([1, 2]); m = 150 | bad_length = m",
    "shell": "files = !echo 150 | bad_length = int(files[0])",
    "await": "import asyncio\nbad_length = await asyncio.sleep(0, 150)",
    "capture": "%%capture\nm = 150 | bad_length = m",
    "environment": "%env M=150 | import os\nbad_length = int(os.environ['M'])",
}
REFUSED = {"shell": "!echo", "await": "await", "capture": "%%capture", "environment": "%env"}

# Each way of keeping a number: its first cell, ways to change it to {v}, and how to read it.
_STORES = [
    ("d = {'m': 10}\ne = d", ["e['m'] = {v}", "_r = e.update(m={v})"], "d['m']"),
    (
        "def make():\n    k = 10\n    def f(v=None):\n        nonlocal k\n        k = v or k\n"
        "        return k\n    return f\nf = make()",
        ["z = f({v})", "[f(v) for v in [{v}]];"],
        "f()",
    ),
    ("g = 10\ndef put(v):\n    global g\n    g = v", ["w = put({v})", "exec('g = {v}')"], "g"),
    (
        "from pathlib import Path\nPath('m.txt').write_text('10');",
        ["n = Path('m.txt').write_text('{v}')", "%%writefile m.txt\n{v}"],
        "int(open('m.txt').read())",
    ),
    (
        "np.random.seed(0)",
        ["np.random.seed({v})", "u = np.random.rand({v})"],
        "[10, 150][np.random.rand() < 0.5]",
    ),
    ("a = np.array([10, 10])\nview = a[:1]", ["view[:] = {v}", "view.fill({v})"], "int(a[0])"),
]
_DRESSINGS = ["{}", "{}", "%time {}", "{}\n1 / 0", "undefined\n{}", "if True:\n    {}", "\n\n{}"]


def _generated(seed):
    rng = random.Random(seed)
    stores = rng.sample(_STORES, 2)
    cells = [first for first, _, _ in stores]
    for _ in range(rng.randint(2, 5)):
        change = rng.choice(rng.choice(stores)[1]).format(v=rng.choice([10, 150, 150]))
        cells.append(change if change.startswith("%%") else rng.choice(_DRESSINGS).format(change))
    return [*cells, f"print({stores[1][2]})\nbad_length = {stores[0][2]}"]


_ALL = {name: text.split(" | ") for name, text in _WRITTEN.items()}
_ALL |= {f"seed {seed}": _generated(seed) for seed in range(30)}
NOTEBOOKS = {name: [*above, f"{last}\n{CHECK}"] for name, (*above, last) in _ALL.items()}
