-- The suite behind torch.test(): every other file in this folder.
return function(patterns)
   return require('torch.tester.folder')('torch', patterns)
end
