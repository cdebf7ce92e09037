function interfere()
assignin('caller', 'x', 2);
end
