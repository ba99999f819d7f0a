% A document cannot speak of something that did not exist yet.
% It needs a "date" in each JSON line, and a column "since" in your table, both written like 2019-05-31.

:- link(M,C), property("date",Date), cell(C,"since",Since), Date < Since.
