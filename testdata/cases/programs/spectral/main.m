% Spectral methods: a KdV soliton, two-dimensional vorticity, and Chebyshev collocation.

% KdV by exponential time differencing, with contour integrals for the coefficients
  N = 128; x = (2*pi/N)*(-N/2:N/2-1)'; A = 8; h = 2e-5;
  u = 3*A^2*sech(.5*A*(x+1)).^2; v = fft(u); mass = sum(u);
  k = [0:N/2-1 0 -N/2+1:-1]'; L = 1i*k.^3; E = exp(h*L); g = -.5i*k;
  LR = h*L(:,ones(32,1)) + repmat(exp(2i*pi*((1:32)-.5)/32),N,1);
  f1 = h*mean((exp(LR)-1)./LR,2); f2 = h*mean((exp(LR)-1-LR)./LR.^2,2);
  nonlin = @(v) g.*fft(real(ifft(v)).^2); udata = u; tdata = 0;
  for n = 1:600
    Nv = nonlin(v); a = E.*v + f1.*Nv; v = a + f2.*(nonlin(a)-Nv);
    if mod(n,200) == 0, udata = [udata real(ifft(v))]; tdata = [tdata n*h]; end
  end
  fine = interpft(udata,8*N); [top,at] = max(fine);
  fprintf('t = %5.3f  height %6.1f  at %6.3f\n',[tdata; top; -pi+(at-1)*2*pi/(8*N)])
  fprintf('mass kept: %d\n',abs(sum(udata(:,end))/mass-1) < 1e-12)

% Vorticity on a torus, dealiased
  N = 32; [xx,yy] = ndgrid(2*pi*(0:N-1)/N); nu = 1e-2; dt = .02;
  [kx,ky] = ndgrid(ifftshift(-N/2:N/2-1)); k2 = kx.^2+ky.^2;
  inv2 = 1./k2; inv2(isinf(inv2)) = 0; keep = max(abs(kx),abs(ky)) < N/3;
  w = fft2(sin(xx).*cos(2*yy) + .5*cos(3*xx+yy)); d = @(k,f) real(ifft2(1i*k.*f));
  for n = 1:50
    psi = inv2.*w; adv = keep.*fft2(d(ky,psi).*d(kx,w) - d(kx,psi).*d(ky,w));
    if ~exist('old','var'), old = adv; end
    w = ((1-nu*dt*k2/2).*w - dt*(1.5*adv-.5*old))./(1+nu*dt*k2/2); old = adv;
  end
  spectrum = accumarray(round(sqrt(k2(:)))+1,inv2(:).*abs(w(:)).^2/N^4/2);
  fprintf('E(%d) = %.3e\n',[1:5; spectrum(2:6).'])
  fprintf('enstrophy %.6f\n',norm(w,'fro')^2/N^4/2)

% Poisson on a square
  N = 16; [D,x] = chebyshev(N); D2 = D^2; D2 = D2(2:N,2:N); I = eye(N-1);
  [xx,yy] = meshgrid(x(2:N)); f = exp(xx).*sin(3*yy+1);
  uu = zeros(N+1); uu(2:N,2:N) = reshape((kron(I,D2)+kron(D2,I))\f(:),N-1,N-1);
  fprintf('Sylvester agrees: %d\n',norm(sylvester(D2,D2',f)-uu(2:N,2:N)) < 1e-10)
  fprintf('u(0,0) = %.8f, u(.3,.2) = %.3f\n',uu(N/2+1,N/2+1),interp2(flipud(x),flipud(x),rot90(uu,2),.3,.2,'spline'))

% Bratu's problem by Newton's method
  u = zeros(N-1,1); change = 1; it = 0;
  while change > 1e-10
    du = -(D2+.5*diag(exp(u)))\(D2*u+.5*exp(u)); u = u+du; change = norm(du,inf); it = it+1;
  end
  fprintf('Bratu: u(0) = %.10f in %d steps\n',u(N/2),it)

% Airy's equation as a generalised eigenproblem, and the modes of a drum
  N = 36; [D,x] = chebyshev(N); D2 = D^2;
  lam = eig(D2(2:N,2:N),diag(x(2:N)+2)); lam = sort(-real(lam(isfinite(lam))));
  s = lam(1)^(1/3); cross = airy(0,-s)*airy(2,-3*s) - airy(0,-3*s)*airy(2,-s);
  fprintf('lambda = %.8f, Airy determinant vanishes: %d\n',lam(1),abs(cross) < 1e-9)
  r = (x+1)/2; B = 4*D2(2:N,2:N) + diag(2./r(2:N))*D(2:N,2:N) - diag(r(2:N).^-2);
  j1 = sqrt(min(abs(eig(B))));
  fprintf('first zero of J1 %.6f: %d\n',j1,abs(besselj(1,j1)) < 1e-8)

% Gauss quadrature from the Jacobi matrix
  beta = .5./sqrt(1-(2*(1:7)).^(-2)); [V,X] = eig(diag(beta,1)+diag(beta,-1));
  [x,i] = sort(diag(X)); w = 2*V(1,i).^2;
  fprintf('%.9f against %.9f\n',w*exp(-x.^2),sqrt(pi)*erf(1))
