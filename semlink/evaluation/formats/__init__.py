"""The benchmarks' own file formats, one a module. Each gives `Sheet`s, which `reading` checks and repairs."""
