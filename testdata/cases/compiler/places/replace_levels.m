function place = replace_levels()
global levels
levels = zeros(1, 50);
place = 2;
end
