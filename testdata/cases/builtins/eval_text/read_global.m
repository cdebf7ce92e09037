function value = read_global()
global shared_value
value = shared_value;
end
