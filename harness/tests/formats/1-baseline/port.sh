tr b x
