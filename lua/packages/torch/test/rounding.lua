-- Results that programs expect to be equal to the last bit.

return function(suite, tester)
   function suite.shortProductsRoundAsALoopDoes()
      local x = torch.rand(6, 5, 7)
      for dim = 1, 3 do
         local want = x:narrow(dim, 1, 1):clone()
         for i = 2, x:size(dim) do want:cmul(x:narrow(dim, i, 1)) end
         tester:eq(x:prod(dim), want)
      end
   end

   function suite.convolvingIsCorrelatingWithTheKernelReversed()
      local x, kernel = torch.rand(12, 11, 21), torch.rand(4, 5, 6)
      local reversed = kernel:view(-1):index(1, torch.range(120, 1, -1):long()):viewAs(kernel)
      for _, reach in ipairs{'V', 'F'} do
         tester:eq(torch.conv3(x, kernel, reach), torch.xcorr3(x, reversed, reach))
         tester:eq(torch.conv2(x[1], kernel[1], reach), torch.xcorr2(x[1], reversed[4], reach))
      end
   end
end
