function notify(sources, name, data)
%NOTIFY Calls the listeners of an event, the newest first. An error in one becomes a warning.
narginchk(2, 3);
if nargin < 3
    data = event.EventData;
end
data.EventName = char(name);
for k = 1:numel(sources)
    data.Source = sources(k);
    for each = listeners_of(sources(k), name)
        tell(each{1}, data);
    end
end
end

function tell(listener, data)
if ~isvalid(listener) || ~listener.Enabled || (listener.is_running && ~listener.Recursive)
    return
end
listener.is_running = true;
try
    listener.Callback(data.Source, data);
catch problem
    warning('MATLAB:callback:error', 'A listener for the event %s failed: %s', ...
            data.EventName, problem.message);
end
if isvalid(listener)
    listener.is_running = false;
end
end
