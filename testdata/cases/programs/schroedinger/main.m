% BOUND STATES, A SPIN CHAIN AND A TUNNELLING PACKET (HBAR = M = 1)
clear all
N=400; L=8;
x=linspace(-L,L,N)'; dx=x(2)-x(1);
e=ones(N,1); Lap=spdiags([e -2*e e],[-1 0 1],N,N)/dx^2;
pots=struct('harmonic',@(x) x.^2/2,'double_well',@(x) (x.^2-4).^2/8,'poschl',@(x) -6*sech(x).^2);
names=fieldnames(pots);
for ip=1:length(names),
  U=pots.(names{ip})(x);
  H=-1/2*Lap+spdiags(U,0,N,N);
  options.disp=0; options.tol=1e-12;
  [V,E]=eigs(H,3,min(U),options);
  [E,ind]=sort(diag(E)); V=V(:,ind);
  V=V./repmat(sqrt(trapz(x,abs(V).^2)),N,1);
  disp([upper(strrep(names{ip},'_',' ')),':  E = ',num2str(E.','%9.4f')]);
  disp(sprintf('   <x^2> = %6.4f   |<0|x|1>| = %6.4f',trapz(x,x.^2.*V(:,1).^2),abs(V(:,1)'*(x.*V(:,2))*dx)));
end;

% ANHARMONIC OSCILLATOR IN THE NUMBER BASIS
a=diag(sqrt(1:39),1); X=(a+a')/sqrt(2);
for g=[0.01 0.1 1]
  En=eig(a'*a+eye(40)/2+g*X^4);
  fprintf(1,'g = %4.2f  E0 = %.6f  first order %.6f\n',g,min(En),.5+3*g/4);
end
alpha=1+.5i; coh=expm(alpha*a'-conj(alpha)*a)*eye(40,1);
fprintf('coherent state: <n> = %.5f, Poisson to %d digits\n',real(coh'*(a'*a)*coh), ...
  min(10,floor(-log10(max(abs(abs(coh).^2-exp(-abs(alpha)^2)*abs(alpha).^(2*(0:39)')./factorial(0:39)'))))));

% HEISENBERG RING
ns=8; S={sparse([0 1;1 0])/2, sparse([0 -i;i 0])/2, sparse([1 0;0 -1])/2};
site=@(op,k) kron(kron(speye(2^(k-1)),op),speye(2^(ns-k)));
H=sparse(2^ns,2^ns);
for k=1:ns, for c=1:3, H=H+site(S{c},k)*site(S{c},rem(k,ns)+1); end, end
sector=find(sum(dec2bin(0:2^ns-1)=='1',2)==ns/2);
fprintf('Hermitian %d, real %d, sector %d of %d\n',ishermitian(H),isreal(H),length(sector),nchoosek(ns,ns/2));
[W,D]=eig(full(H(sector,sector)));
psi=zeros(2^ns,1); psi(sector)=W(:,1);
fprintf('E0/N = %.6f (Lanczos %.6f), gap %.6f\n',D(1)/ns,eigs(real(H),1,'sa')/ns,D(2,2)-D(1,1));
for cut=1:ns/2
  p=svd(reshape(psi,2^cut,[])).^2; p=p(p>1e-14);
  Sent(cut)=-sum(p.*log2(p));
end
Sent=round(Sent*1e4)/1e4
rho=expm(-full(H(sector,sector))); rho=rho/trace(rho);
fprintf('thermal entropy %.5f\n',-real(trace(rho*logm(rho))));

% CRANK-NICOLSON
x=4*x; dx=4*dx; dt=.05;
H=-Lap/32+sparse(1:N,1:N,2.5*(abs(x)<.5));
psi=exp(-(x+10).^2/8+2*1i*x); psi=psi/norm(psi);
[LL,UU,PP,QQ]=lu(speye(N)+.5i*dt*H); B=speye(N)-.5i*dt*H;
for it=1:200
  psi=QQ*(UU\(LL\(PP*(B*psi))));
  if ~mod(it,50)
    fprintf('t = %4.1f  norm %.8f  T = %.4f  E = %.4f\n',it*dt,norm(psi),sum(abs(psi(x>0)).^2),real(dot(psi,H*psi)));
  end
end

% ANGULAR PART
th=linspace(0,pi,201); P=legendre(2,cos(th),'norm');
fprintf('%.4f ',trapz(th,bsxfun(@times,P.^2,sin(th)),2)); fprintf('\n');
