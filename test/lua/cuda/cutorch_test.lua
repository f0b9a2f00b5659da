require('cutorch').test()
