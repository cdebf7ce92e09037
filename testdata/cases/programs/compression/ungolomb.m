function x=ungolomb(bits,count)
x=zeros(1,count); at=1; one=findstr(bits,'1');
for i=1:count
   z=one(min(find(one>=at)))-at;
   x(i)=polyval(bits(at+z:at+2*z)-'0',2)-1;
   at=at+2*z+1;
end
