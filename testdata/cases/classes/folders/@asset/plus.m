function r = plus(~, ~)
r = 'asset wins';
