function [K,M,area] = assemble(p,t)
%ASSEMBLE Stiffness and mass matrices of linear triangles.
N = size(p,1);
ve(:,:,3) = p(t(:,2),:) - p(t(:,1),:);
ve(:,:,1) = p(t(:,3),:) - p(t(:,2),:);
ve(:,:,2) = p(t(:,1),:) - p(t(:,3),:);
area = 0.5*abs(-ve(:,1,3).*ve(:,2,2) + ve(:,2,3).*ve(:,1,2));
K = sparse(N,N); M = spalloc(N,N,7*N);
for i = 1:3
    for j = 1:3
        K = K + sparse(t(:,i), t(:,j), dot(ve(:,:,i),ve(:,:,j),2)./(4*area), N, N);
        M = M + sparse(t(:,i), t(:,j), area*(1+(i==j))/12, N, N);
    end
end
