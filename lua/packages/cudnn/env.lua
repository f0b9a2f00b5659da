-- The package's table, for files that need it before it is complete.
return {}
