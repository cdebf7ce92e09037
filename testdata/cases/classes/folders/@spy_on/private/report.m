function report(steps)
for step = steps
    if ischar(step.subs)
        fprintf('.%s ', step.subs);
    else
        fprintf('%s<%s> ', step.type, strjoin(cellfun(@num2str, step.subs, 'UniformOutput', false), ','));
    end
end
fprintf('\n');
