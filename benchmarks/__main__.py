"""Run the named benchmarks, or all of them: each is a module here with a `main`."""

import importlib
import pkgutil
import sys

import benchmarks

names = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
names = [name for name in names if name not in ("__main__", "baseline", "report")]
for name in set(sys.argv[1:]) - set(names):
    sys.exit(f"There is no benchmark {name!r}; choose from {', '.join(names)}.")
for name in sys.argv[1:] or names:
    print(f"\n## {name}\n", flush=True)
    importlib.import_module(f"benchmarks.{name}").main()
