title: Drift and Regret
author: the Drift and Regret authors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [".*", "_build", "docs", "drift_and_regret", "examples", "lib", "tests", "README.md", "CHANGELOG.md"]

execute:
  execute_notebooks: "off"  # site/outputs.py runs them, several at once

parse:
  myst_enable_extensions: [colon_fence, dollarmath, smartquotes]

bibtex_bibfiles: [chapters/references.bib]

html:
  home_page_in_navbar: true

sphinx:
  extra_extensions:
    - sphinx_proof
    - sphinx_exercise
    - drift_and_regret.site.extension
    - drift_and_regret.site.extension.reference
    - drift_and_regret.site.extension.accessibility
    - drift_and_regret.site.extension.downloads
  recursive_update: true
  config:
    bibtex_default_style: plain
    html_context:
      default_mode: auto
    html_title: Drift and Regret
    html_theme_options:
      navbar_persistent: []  # otherwise search appears twice and the sidebar button is dead
    myst_heading_anchors: 3
    nb_ipywidgets_js: {}
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
