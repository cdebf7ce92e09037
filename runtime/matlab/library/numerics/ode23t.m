function varargout = ode23t(varargin)
%ODE23T Solves stiff differential equations, by the method of ode15s.
narginchk(3, Inf);
[varargout{1:nargout}] = ode15s(varargin{:});
end
