% Sparse matrices as Octave shows them.
a = sparse([1 2 3],[1 2 2],[1.5 -200 1/3])
b = sparse(2,3)
c = sparse(0,3)
d = a>0
e = a*(1+2i)
f = sparse(5)
g = sparse([1 2],[1 1],[1e10 NaN],1000,1000)
h = {a,1}
s.a = a
disp(a)
x = sparse([1 100000 2.5;1e-7 Inf 3])
z = sparse([0.001 0.002 100.5])
w = sparse([1 2 100])
format long
a
