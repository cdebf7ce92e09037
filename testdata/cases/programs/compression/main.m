% JPEG-STYLE AND WAVELET COMPRESSION OF A TEST PICTURE
global ZIGZAG
n=64;
[x,y]=ndgrid(linspace(-1,1,n));
img=uint8(120+14*peaks(n)+30*(abs(x)<.3&abs(y+.4)<.2)+6*sin(37*x.*y));
Q=[16 11 10 16 24 40 51 61
   12 12 14 19 26 58 60 55
   14 13 16 24 40 57 69 56
   14 17 22 29 51 87 80 62
   18 22 37 56 68 109 103 77
   24 35 55 64 81 104 113 92
   49 64 78 87 103 121 120 101
   72 92 95 98 112 100 103 99];
[c,r]=meshgrid(0:7);
D=sqrt(2/8)*cos(pi*(2*c+1).*r/16); D(1,:)=D(1,:)/sqrt(2);
[junk,ZIGZAG]=sortrows([r(:)+c(:), (-1).^(r(:)+c(:)).*c(:)]);
disp(int2str(ZIGZAG(1:12)'))
psnr=inline('10*log10(255^2/mean((double(a(:))-double(b(:))).^2))','a','b');

for quality=[10 50 90],
   if quality<50, s=50/quality; else s=2-quality/50; end;
   q=max(1,floor(Q*s+.5));
   blocks=mat2cell(double(img)-128,8*ones(1,n/8),repmat(8,1,n/8));
   coef=cellfun(@(B) fix(D*B*D'./q+.4321*sign(D*B*D')),blocks,'UniformOutput',0);
   stream=cellfun(@(B) B(ZIGZAG)',coef,'Uni',false);
   stream=cat(1,stream{:});
   stream(:,1)=diff([0;stream(:,1)]);
   [values,runs]=runlengths(reshape(stream',1,[]));
   bits=[golomb(2*abs(values)-(values>0)) golomb(runs-1)];
   bits(end+1:8*ceil(end/8))='0';
   bytes=uint8(bin2dec(reshape(bits,8,[])'));

   fid=fopen('picture.bin','wb');
   fwrite(fid,'JPX1','char'); fwrite(fid,[n n numel(values)],'uint16',0,'l'); fwrite(fid,bytes);
   fclose(fid);
   d=dir('picture.bin');
   fid=fopen('picture.bin','rb');
   magic4=char(fread(fid,4,'uchar')'); head=fread(fid,[1 3],'uint16'); body=fread(fid,'*uint8');
   fclose(fid); delete('picture.bin');

   numbers=ungolomb(reshape(dec2bin(body,8).',1,[]),2*head(3));
   v=numbers(1:head(3)); v=ceil(v/2).*(2*rem(v,2)-1);
   back=reshape(repelem(v,numbers(head(3)+1:end)+1),64,[])';
   back(:,1)=cumsum(back(:,1));
   back(:,ZIGZAG)=back;
   out=cell(size(blocks));
   for k=1:prod(size(out)), out{k}=D'*(reshape(back(k,:),8,8).*q)*D; end
   out=uint8(cell2mat(out)+128.001);
   disp(sprintf('%s quality %2d: %4d bytes (%4.1f:1), PSNR %.1f dB, starts %s',magic4,quality,d.bytes, ...
        n^2/d.bytes,psnr(img,out),reshape(dec2hex(body(1:4))',1,[])))
end

% Daubechies 4, as an orthogonal matrix at each level
h=[1+sqrt(3) 3+sqrt(3) 3-sqrt(3) 1-sqrt(3)]/(4*sqrt(2)); g=fliplr(h).*(-1).^(0:3);
W=double(img); T={};
for m=n./pow2(0:2)
   rows=(1:m/2)'*ones(1,4); cols=mod(2*rows-2+ones(m/2,1)*(0:3),m)+1;
   T{end+1}=[sparse(rows,cols,ones(m/2,1)*h); sparse(rows,cols,kron(ones(m/2,1),g))];
   W(1:m,1:m)=T{end}*W(1:m,1:m)*T{end}';
end
sorted=sort(abs(W(:))); sorted=sorted(end:-1:1);
for keep=[.02 .1 .25]
   V=W.*(abs(W)>=sorted(round(keep*end)));
   for k=length(T):-1:1, m=length(T{k}); V(1:m,1:m)=T{k}'*V(1:m,1:m)*T{k}; end
   disp(['wavelet, keeping ',num2str(100*keep),'%: PSNR ',num2str(psnr(img,V),3)])
end

% The lossless integer Haar step, and the singular values for comparison
A=int16(img); dif=A(:,2:2:n)-A(:,1:2:n); ave=A(:,1:2:n)+idivide(dif,int16(2),'floor');
B=zeros(n,'int16'); B(:,1:2:n)=ave-idivide(dif,int16(2),'floor'); B(:,2:2:n)=dif+B(:,1:2:n);
[count,centres]=hist(double(dif(:)),5);
fprintf(1,'lossless %d\n',all(all(A==B))); fprintf(1,'%6.1f %5d\n',[centres;count]);
[U,S,V]=svd(double(img),0);
fprintf('rank %d: PSNR %.2f\n',[2 8;psnr(img,U(:,1:2)*S(1:2,1:2)*V(:,1:2)') psnr(img,U(:,1:8)*S(1:8,1:8)*V(:,1:8)')]);
