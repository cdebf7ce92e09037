function places = random_places(name, total, density)
% A column of round(DENSITY * TOTAL) different numbers from 1 to TOTAL.
if ~isscalar(density) || ~(density >= 0)
    error('Isthmus:sprand:density', '%s: the density must be a number from 0 to 1', name);
end
count = round(min(density, 1) * total);
if count > total / 4
    places = randperm(total, count)';
    return
end
places = zeros(0, 1);
while numel(places) < count
    places = unique([places; ceil(total * rand(count - numel(places), 1))]);
end
end
