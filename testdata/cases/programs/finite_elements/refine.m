function [p,t] = refine(p,t)
%REFINE Split every triangle into four.
N = size(p,1);
E = sparse(t, t(:,[2 3 1]), 1, N, N);
[i,j] = find(triu(E + E'));
E = sparse(i, j, N + (1:length(i)), N, N); E = E + E.';
m = full(E(t + N*(t(:,[2 3 1]) - 1)));
p = [p; (p(i,:) + p(j,:))/2];
t = [t(:,1) m(:,[1 3]); m(:,1) t(:,2) m(:,2); m(:,[3 2]) t(:,3); m];
