module port

go 1.22

require example.com/shout v1.0.0

replace example.com/shout => ./libraries/go
