function a = asset(name)
a = class(struct('name', name), 'asset');
