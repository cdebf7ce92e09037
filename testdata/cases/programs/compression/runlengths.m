function [values,runs]=runlengths(x)
error(nargchk(1,1,nargin));
last=[find(x(1:end-1)~=x(2:end)) length(x)];
values=x(last); runs=diff([0 last]);
return
