"""A reader's own CSV, TSV or ARFF file as a stream. docs/files.md is the reference.

`source` turns bytes into lines; `delimited` (with `heading`) and `arff` turn lines into a
`table`; `features` and `labels` turn its `cells` into `columns`; `reading` finds the bad rows;
`stream` joins them up. A message that an option can answer ends with that option, in brackets.
"""

from drift_and_regret.tables.files.stream import FileNotice, FileStream, column_names, read_stream

__all__ = ["FileNotice", "FileStream", "column_names", "read_stream"]
