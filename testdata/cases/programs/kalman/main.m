% Track a target with linear and unscented Kalman filters, and smooth the result.
dt = 0.5; steps = 40;
F = kron(eye(2), [1 dt; 0 1]);
q = 0.05*[dt^3/3 dt^2/2; dt^2/2 dt];
Q = blkdiag(q, q); H = [1 0 0 0; 0 0 1 0];
noise = @(k) sqrt(2)*sin([12.9898; 78.233]*k.^2);
truth = zeros(4, steps); state = [20; 1; 10; -0.5];
for k = 1:steps
    state = F*state + 0.05*[0; cos(k/5); 0; sin(k/5)];
    truth(:, k) = state;
end
z = H*truth + 0.7*noise(1:steps);
z(:, 15:17) = NaN;                                    % the sensor drops out
[bearing, range] = cart2pol(truth(1, :), truth(3, :));
radar = [range; bearing] + diag([0.3 0.01])*noise(1:steps);

start = Gaussian([18 0 12 0], 10*eye(4));
filters = {KalmanFilter(start, 'F', F, 'Q', Q, 'H', H, 'R', 0.49*eye(2)), ...
           UnscentedFilter(start, @(x) [hypot(x(1, :), x(3, :)); atan2(x(3, :), x(1, :))], ...
                           'F', F, 'Q', Q, 'R', diag([0.3 0.01].^2))};
data = {z, radar};
rmse = @(x) sqrt(mean(sum((H*(x - truth)).^2)));
for j = 1:numel(filters)
    kf = filters{j};
    for measurement = data{j}
        kf.predict();
        if ~any(isnan(measurement)), update(kf, measurement); end
    end
    fprintf('%s (%d updates, linear %d)\n', class(kf), kf.Updates, ~isa(kf, 'UnscentedFilter'));
    fprintf('  filtered %.4f, smoothed %.4f, log-likelihood %.3f\n', rmse([kf.History.x]), rmse(kf.smooth), kf.LogLikelihood);
    disp(kf.Belief)
    P = cat(3, kf.History.P);
    [~, worst] = max(squeeze(P(1, 1, 5:end)));
    fprintf('  least sure at step %d\n', worst + 4);
end
fprintf('the start is untouched: %d\n', isequal(start.Mean, [18; 0; 12; 0]));
try
    kf.R = [1 2; 2 1];
catch ME
    disp(ME.message)
end
predict(filters{end}); update(filters{end}, radar(:, end));
fused = filters{1}.Belief*filters{2}.Belief;
disp(fused)
