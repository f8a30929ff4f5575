; 1,000 six-byte moves of a constant to memory.
%include "stopwatch.inc"
        START
%rep 1000
        mov     word [var], 0
%endrep
        STOP
