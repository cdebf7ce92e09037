function is_older = verLessThan(product, wanted)
%VERLESSTHAN Whether the MATLAB release that is followed is older than a version.
narginchk(2, 2);
if ~strcmpi(product, 'matlab')
    error('MATLAB:verLessThan:missingToolbox', 'verLessThan: there is no toolbox ''%s''', product);
end
gaps = parts_of(version) - parts_of(char(wanted));
is_older = any(gaps) && gaps(find(gaps, 1)) < 0;
end

function parts = parts_of(text)
parts = sscanf(text, '%d.%d.%d', 3);
if isempty(parts)
    error('MATLAB:verLessThan:invalidVersion', 'verLessThan: ''%s'' is not a version', text);
end
parts = [parts; zeros(3 - numel(parts), 1)];
end
