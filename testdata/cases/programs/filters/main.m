% Design FIR and IIR filters by hand, clean a recording and estimate its spectrum.
clear all; close all; clc
Fs = 1000; T = 2.048;
t = (0:1/Fs:T-1/Fs)';
N = length(t);
noise = mod(sin((1:N)'*12.9898)*43.7585, 1) - 0.5;
x = sin(2*pi*50*t) + 0.5*cos(2*pi*120*t + pi/4) + 0.3*sin(2*pi*310*t) + 0.2*noise + 0.4*t;
x = detrend(x);
dB = @(h) 20*log10(abs(h) + eps);

%% Windowed-sinc low-pass filters
M = 60; fc = 180/Fs; n = -M/2:M/2;
beta = 5.65;
windows = struct('hamming', hamming(M+1), 'hanning', 0.5 - 0.5*cos(2*pi*(0:M)'/M), 'blackman', blackman(M+1), ...
                 'bartlett', bartlett(M+1), 'kaiser', besseli(0, beta*sqrt(1 - (2*n'/M).^2))/besseli(0, beta));
for name = fieldnames(windows)'
    h = 2*fc*sinc(2*fc*n).*windows.(name{1}).';
    h = h/sum(h);
    [H, f] = freqz(h, 1, 512, Fs);
    fprintf('%-9s ripple %.3f dB, stop band %6.1f dB, -6 dB at %.1f Hz\n', name{1}, ...
        max(abs(dB(H(f < 130)))), max(dB(H(f > 240))), f(find(abs(H) < 0.5, 1)));
end
y = fftfilt(h, x);
assert(norm(y - filter(h, 1, x), Inf) < 1e-12, 'overlap-add disagrees with the direct form');
assert(max(abs(fftconv(h(:), x) - conv(h(:), x))) < 1e-12)

%% Butterworth by the bilinear transform
order = 4; Wn = tan(pi*80/Fs);
p = Wn*exp(1i*pi*(2*(1:order) + order - 1)/(2*order));
pz = cplxpair((1 + p)./(1 - p));
a = real(poly(pz)); b = poly(-ones(1, order));
b = b*sum(a)/sum(b);
disp(['b = ' mat2str(b, 5)]); disp(['a = ' num2str(a, '%9.4f')]);
fprintf('pole radii: %s\n', sprintf('%.4f ', sort(abs(roots(a)), 'descend')));
[H, w] = freqz(b, a, 256);
delay = -diff(unwrap(angle(H)))./diff(w);
fprintf('group delay %.2f samples at DC, at most %.2f\n', delay(1), max(delay(1:100)));
[r, poles, k] = residue(b, a);
fprintf('sum of residues %.5f, direct term %.5f, %d poles\n', real(sum(r)), k, numel(poles));

% In blocks, carrying the state, and then forwards and backwards
z = zeros(order, 1); out = [];
for block = reshape(x, 256, [])
    [piece, z] = filter(b, a, block, z);
    out = [out; piece]; %#ok<AGROW>
end
fprintf('blocks agree: %d\n', max(abs(out - filter(b, a, x))) < 1e-12);
smooth = flipud(filter(b, a, flipud(out)));
crossings = find(smooth(1:end-1) < 0 & smooth(2:end) >= 0);
fprintf('frequency from zero crossings %.1f Hz\n', Fs/mean(diff(crossings(3:end-3))));

%% Welch's estimate
L = 256; win = hamming(L);
idx = bsxfun(@plus, (1:L)', 0:L/2:N-L);
S = fft(x(idx).*repmat(win, 1, size(idx, 2)), 2^nextpow2(2*L));
P = mean(S.*conj(S), 2)/(Fs*(win'*win));
P = P(1:end/2+1); P(2:end-1) = 2*P(2:end-1);
f = linspace(0, Fs/2, numel(P))';
peaks = find(P > circshift(P, 1) & P > circshift(P, -1) & P > 50*median(P));
for k = peaks.'
    c = polyfit(-1:1, log(P(k-1:k+1))', 2);
    fprintf('peak at %6.2f Hz, %6.2f dB/Hz\n', f(k) - c(2)/(2*c(1))*f(2), 10*log10(P(k)));
end
fprintf('power %.4f against variance %.4f\n', trapz(f, P), var(x, 1));
[Pxx, f] = periodogram(x, hamming(N), N, Fs);
[~, top] = max(Pxx);
fprintf('periodogram: %d bins, highest %.4f at %.2f Hz\n', numel(Pxx), Pxx(top), f(top));

%% Autoregressive model, envelope and resampling
R = real(ifft(abs(fft(x, 2*N)).^2))/N;
ar = [1; -toeplitz(R(1:6))\R(2:7)];
fprintf('AR(6):'); fprintf(' %+.4f', ar); fprintf('\n');
am = (1 + 0.5*cos(2*pi*4*(0:N-1)'/N)).*sin(2*pi*200*(0:N-1)'/N);
envelope = abs(ifft(fft(am).*[1; 2*ones(N/2-1, 1); 1; zeros(N/2-1, 1)]));
fprintf('envelope from %.3f to %.3f\n', min(envelope), max(envelope));
up = interpft(am(1:64), 256);
fprintf('resampled: %.4f %.4f\n', up(10), interp1(0:63, am(1:64), 9/4, 'spline'));
q = int16(x/max(abs(x))*32767);
fid = fopen('signal.raw', 'w', 'ieee-be'); fwrite(fid, q, 'int16'); fclose(fid);
fid = fopen('signal.raw', 'r', 'ieee-be'); back = fread(fid, inf, 'int16=>int16'); fclose(fid);
delete signal.raw
fprintf('%d samples of %s read back, equal: %d\n', numel(back), class(back), isequal(back, q));
