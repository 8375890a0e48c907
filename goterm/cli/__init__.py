"""Internal. The command line: each module that defines `command` is a subcommand."""
