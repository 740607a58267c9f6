# Tabulates ptxas's report (ARCH.log) and the machine code (ARCH.sass) of each architecture.
# Fails if the search's round spills.
use strict;
use warnings;
use File::Basename;

sub slurp { local ( @ARGV, $/ ) = @_; scalar <> }

# How many instructions a round executes. Each of its loops passes once over the 81 two-byte cells, and nothing
# else is read with `LD`, so a loop's loads tell how often it turns.
sub executed {
    my ( $count, $loaded, %at ) = ( 0, 0 );
    for ( split /\n/, shift ) {
        $at{$1} = [ $count, $loaded ] if /^(\.L\w+):/;
        $count++ if m{^\s+/\*[0-9a-f]+\*/};
        $loaded += ( $1 // 32 ) / 16 if /\bLD\.E(?:\.U?(\d+))?/;
        next unless /BRA.*\((\.L\w+)\)/ && $at{$1};
        my ( $body, $cells ) = ( $count - $at{$1}[0], $loaded - $at{$1}[1] );
        $count += $body * int( 81 / $cells - 0.5 ) if $cells;
    }
    return $count;
}

my $row = "%-6s %-9s %10s %12s %12s %13s\n";
printf $row, 'arch', 'code', 'registers', 'stack bytes', 'spill bytes', 'instructions';
for my $path (@ARGV) {
    my ( $arch, $log, $sass ) = ( basename($path), slurp("$path.log"), slurp("$path.sass") );
    my %spills = $log =~ /properties for (\w+)\n.* (\d+) bytes spill stores/g;
    for my $kernel (qw(per_cell search)) {
        my ($report) = $log  =~ /entry function '$kernel'(.*?)(?:entry function|\z)/s or die "no $kernel in $path.log";
        my ($code)   = $sass =~ /^\.text\.$kernel:(.*?)(?:\.section|\z)/ms             or die "no $kernel in $path.sass";
        my ( $stack, $registers ) = $report =~ /(\d+) bytes stack frame.*?Used (\d+) registers/s;
        my $spilled = 0;
        $spilled += $_ for $report =~ /(\d+) bytes spill stores/g;
        printf $row, $arch, $kernel, $registers, $stack, $spilled, scalar( () = $code =~ m{^\s+/\*[0-9a-f]+\*/}mg );
    }

    my ( $round, $code ) = $sass =~ /^\$search\$(\w*Lanes_round\w*):(.*?)\bRET\b/ms or die "no round in $path.sass";
    printf $row, $arch, 'one round', '', '', $spills{$round}, executed($code);
    die "the round spills on $arch\n" if $spills{$round};
}
