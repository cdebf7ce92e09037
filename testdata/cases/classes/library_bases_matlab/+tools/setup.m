from_package = 7;
