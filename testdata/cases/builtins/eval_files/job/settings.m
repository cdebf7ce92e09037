area = squared(width);
[~, seen_from] = fileparts(pwd);
seen_from = [seen_from '/' mfilename];
return
area = 0;
