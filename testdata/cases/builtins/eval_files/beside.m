width = width + 1;
