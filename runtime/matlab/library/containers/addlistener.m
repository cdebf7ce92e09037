function added = addlistener(sources, name, callback, varargin)
%ADDLISTENER Calls a function whenever one of the handles notifies an event.
narginchk(3, 4);
if nargin > 3
    error('Isthmus:unsupported', 'addlistener: the events of properties are not supported');
end
validateattributes(callback, {'function_handle'}, {}, 'addlistener', 'the callback');
added = event.listener;
added.EventName = char(name);
added.Callback = callback;
for k = 1:numel(sources)
    source = sources(k);
    [others, property] = listeners_of(source, name);
    source.(property) = [{added}, others];
end
end
