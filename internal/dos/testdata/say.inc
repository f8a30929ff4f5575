; Print a label, then a value with the given routine, then a new line.
%macro say 2
        call inline
        db %2, ": $"
        call %1
        call crlf
%endmacro
