require('cunn').test()
