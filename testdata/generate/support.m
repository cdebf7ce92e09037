function show(name, value)
fprintf('%s: %s %s', name, class(value), mat2str(size(value)));
if issparse(value)
    fprintf(' sparse');
    value = full(value);
elseif isobject(value)
    value = double(value);
end
if isstruct(value)
    fprintf(' %d fields\n', numel(fieldnames(value)));
    value = struct2cell(value);
end
if iscell(value)
    fprintf('\n');
    for k = 1:numel(value)
        show([name, '+'], value{k});
    end
elseif isinteger(value) || ischar(value) || islogical(value)
    fprintf(' %d', value);
    fprintf('\n');
elseif isnumeric(value)
    fprintf(' %.17g', real(value));
    if ~isreal(value)
        fprintf(' %.17gi', imag(value));
    end
    fprintf('\n');
else
    fprintf('\n');
end
end

function caught(err)
fprintf('caught %s at line %d: %s\n', err.identifier, err.stack(1).line, err.message);
end

function value = opaque(value)
global hiding_place
hiding_place = {value};
value = hiding_place{1};
end

function value = noisy(value)
fprintf('noisy\n');
end

function number = ticket()
persistent issued
if isempty(issued)
    issued = 0;
end
issued = issued + 1;
number = issued;
end

function one = disturb(value)
global g gv
g = value;
gv(1) = 9;
one = 1;
end
