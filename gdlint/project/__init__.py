"""From paths to findings: where files come from, which settings they have, and the run that lints them."""
