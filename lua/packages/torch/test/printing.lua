-- Tensors and storages as text.

return function(suite, tester)
   local function shows(object, body, size)
      tester:eq(tostring(object), ('%s[%s of size %s]\n'):format(body, torch.type(object), size))
   end

   function suite.printChoosesANumberStyle()
      shows(torch.IntTensor{1, -20}, '  1\n-20\n', 2)
      shows(torch.Tensor{0.5, 12}, '  0.5000\n 12.0000\n', 2)
      shows(torch.Tensor{0.001, 0.025}, '0.01 *\n 0.1000\n 2.5000\n', 2)
      shows(torch.Tensor{0.5, 1e6}, ' 5.0000e-01\n 1.0000e+06\n', 2)
      shows(torch.Tensor{1e10}, ' 1.0000e+10\n', 1)
      shows(torch.Tensor{1, 0 / 0}, '1.000000\nnan\n', 2)
      shows(torch.HalfTensor(1):copy(torch.Tensor{0.25}), ' 0.2500\n', 1)
   end

   function suite.printEmptyAndStorages()
      tester:eq(tostring(torch.Tensor()), '[torch.DoubleTensor with no dimension]\n')
      shows(torch.LongStorage(), '', 0)
      shows(torch.LongStorage{3, 4}, ' 3\n 4\n', 2)
   end

   function suite.printMatricesAndSlices()
      shows(torch.Tensor{{1, 2}, {3, 4}}:t(), ' 1  3\n 2  4\n', '2x2')
      shows(torch.Tensor(1, 27):fill(1),
         'Columns 1 to 26\n' .. (' 1'):rep(26, ' ') .. '\n\nColumns 27 to 27\n 1\n', '1x27')
      shows(torch.Tensor{1, 2, 3, 4}:view(2, 2, 1, 1),
         '(1,1,.,.) = \n  1\n\n(2,1,.,.) = \n  3\n\n(1,2,.,.) = \n  2\n\n(2,2,.,.) = \n  4\n', '2x2x1x1')
   end
end
