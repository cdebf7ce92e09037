function loaded = saved_workspace(name, count)
% save with no names takes every variable.
unread = 1:count;
save('-v7', name);
loaded = rmfield(load(name), 'name');
end
