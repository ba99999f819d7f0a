% The shipping desk does not write about bands, and a person's name means a person or nobody known.

:- link(M,C), property("desk","shipping"), category(C,"Bands").
:- link(M,C), type(M,"person"), not concept_type(C,"person").
