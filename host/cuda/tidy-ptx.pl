# Gives rustc's symbols short names without hashes, so that the PTX is the same wherever it is built.
use strict;
use warnings;

# The last identifiers of a mangled name, each of which follows its length. Hashes and references are skipped.
sub words {
    local $_ = shift;
    my @words;
    until (/\G\z/gc) {
        if    (/\G(?:Cs|B|s)[0-9A-Za-z]*_/gc) { }
        elsif (/\G([1-9]\d*)_?/gc)            { push @words, substr $_, pos, $1; pos = pos() + $1 }
        else                                  { /\G./gc }
    }
    return @words > 3 ? @words[ -3 .. -1 ] : @words;
}

my ( %names, $count );
while (<>) {
    s/\b_R\w+?(?=_param_\d|\b)/$names{$&} \/\/= join '_', words("$&"), ++$count/ge;
    s/\banon_\$_[0-9a-f]+_\$_\d+/$names{$&} \/\/= 'constant_' . ++$count/ge;
    print;
}
