"""Everything off the path of valid JSON, one file for each kind of fault."""
