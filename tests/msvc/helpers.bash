# For tests on the Windows machine of chain/setup.bash.

load ../auto/helpers
load ../auto/toolkits
load chain/setup
