# Tabulates ptxas's report (ARCH.log) and the machine code (ARCH.sass) of each architecture.
# Fails if a kernel uses local memory, as it does for a stack or to spill registers.
use strict;
use warnings;
use File::Basename;

sub slurp { local ( @ARGV, $/ ) = @_; scalar <> }

my $row = "%-6s %-9s %10s %13s\n";
printf $row, 'arch', 'kernel', 'registers', 'instructions';
for my $path (@ARGV) {
    my ( $arch, $log, $sass ) = ( basename($path), slurp("$path.log"), slurp("$path.sass") );
    for my $kernel (qw(per_cell pack search unpack)) {
        my ($report) = $log =~ /entry function '$kernel'(.*?)(?:entry function|\z)/s or die "no $kernel in $path.log";
        my ($code) = $sass =~ /^\.text\.$kernel:(.*?)(?:\.section|\z)/ms or die "no $kernel in $path.sass";
        my ( $stack, $registers ) = $report =~ /(\d+) bytes stack frame.*?Used (\d+) registers/s;
        die "$kernel uses $stack bytes of local memory on $arch\n" if $stack;
        printf $row, $arch, $kernel, $registers, scalar( () = $code =~ m{^\s+/\*[0-9a-f]+\*/}mg );
    }
}
