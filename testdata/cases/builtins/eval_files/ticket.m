function number = ticket()
persistent last
if isempty(last), last = 0; end
last = last + 1;
number = last;
end
