function varargout = ode23tb(varargin)
%ODE23TB Solves stiff differential equations, by the method of ode15s.
narginchk(3, Inf);
[varargout{1:nargout}] = ode15s(varargin{:});
end
