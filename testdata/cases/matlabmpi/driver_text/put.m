function put(name, value)
assignin('base', name, value);
