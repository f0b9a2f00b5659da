-- usage: th torch_test.lua [PATTERN...]   Runs torch.test(), or the tests whose names match.
torch.test(#arg > 0 and {unpack(arg)} or nil)
