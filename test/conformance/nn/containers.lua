-- Small networks, and the example for the other files in this folder.

return function(cases)
   cases.module('Sequential', function(draw)
      local from, hidden, to = draw:int(9), draw:int(9), draw:int(9)
      local network = nn.Sequential():add(nn.Linear(from, hidden)):add(nn.Tanh()):add(nn.Linear(hidden, to))
      return network, draw:flag() and draw:input(from) or draw:input(draw:int(4), from)
   end)

   cases.criterion('MultiCriterion', function(draw)
      local sizes = draw:shape()
      local criterion = nn.MultiCriterion():add(nn.MSECriterion(), draw:number()):add(nn.AbsCriterion())
      return criterion, draw:tensor(sizes), draw:tensor(sizes)
   end)
end
