-- The suite behind `nn.test()`: every other file in this folder.
return function(patterns, seed)
   return require('torch.tester.folder')('nn', patterns, seed)
end
