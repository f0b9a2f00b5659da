-- A program that sets its seed before it loads nn gets the numbers that it got in Torch7: from the stream's fifth on.
assert(not package.loaded.nn)
torch.manualSeed(1)
require 'nn'
assert(torch.random() == 491263)
