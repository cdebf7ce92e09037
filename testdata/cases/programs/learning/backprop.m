function [loss, grad, out] = backprop(net, X, T)
a = [{X}, cell(size(net))];
for l = 1:length(net)
    a{l+1} = net(l).f(net(l).W*a{l} + net(l).b);
end
out = a{end};
loss = -mean(log(out(T == 1)));
if nargout < 2, return; end
delta = (out - T)/size(T, 2);
for l = length(net):-1:1
    grad(l) = struct('W', delta*a{l}.', 'b', sum(delta, 2));
    delta = (net(l).W.'*delta).*(1 - a{l}.^2);
end
end
