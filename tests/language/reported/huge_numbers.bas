Print Max(-1e300,-2e300); Min(1e300, 2e300); Abs(-1e30)
