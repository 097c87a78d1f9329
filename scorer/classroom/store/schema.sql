-- The class's database. A change here takes a new `VERSION` in database.py, and a migration.

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
);

-- One row: how many transactions have changed the class, and how many of them the tables and the report show.
CREATE TABLE changes (made INTEGER NOT NULL, published INTEGER NOT NULL);
INSERT INTO changes VALUES (0, 0);

CREATE TABLE pupils (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    name   TEXT NOT NULL,
    listed INTEGER NOT NULL DEFAULT 0, -- From the class list, rather than only met on a sheet.
    absent INTEGER NOT NULL DEFAULT 0
);

-- Every name that a pupil has had, so that a sheet printed before a rename still finds its pupil.
CREATE TABLE spellings (
    key   TEXT PRIMARY KEY,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE
);

CREATE TABLE rounds (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE, -- What its printed sheets call it, whatever it is renamed to.
    game TEXT                  -- Set when the round is paired.
);

CREATE TABLE pairings (
    round  INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    number INTEGER NOT NULL,
    first  INTEGER NOT NULL REFERENCES pupils, -- Moves first.
    second INTEGER REFERENCES pupils,          -- NULL for a bye.
    PRIMARY KEY (round, number)
);

-- What sheets are searched and counted by. The bulk of each is in `results`, so that these rows stay small.
CREATE TABLE sheets (
    id         TEXT PRIMARY KEY,
    origin     TEXT NOT NULL,    -- The id that its file and page give. The games of one picture share it.
    round      INTEGER NOT NULL REFERENCES rounds,
    number     INTEGER NOT NULL, -- The order of arrival.
    game       TEXT,             -- NULL if it was not read.
    players    TEXT,             -- Its pupils' ids in order; NULL while a seat has no pupil.
    settled    INTEGER NOT NULL, -- Whether its own result needs no person.
    excluded   INTEGER NOT NULL,
    photo      INTEGER NOT NULL,
    casual     INTEGER NOT NULL,
    from_pupil INTEGER NOT NULL,
    other_game INTEGER NOT NULL  -- A person has said that it repeats no other sheet.
);
CREATE INDEX sheets_by_pair ON sheets (round, players);
CREATE INDEX sheets_by_origin ON sheets (origin);
CREATE INDEX sheets_by_number ON sheets (number);

CREATE TABLE results (
    sheet  TEXT PRIMARY KEY REFERENCES sheets ON DELETE CASCADE,
    entry  TEXT NOT NULL, -- JSON: the rest of its `Entry`.
    result TEXT NOT NULL  -- JSON: the referee's result, less its corrections.
);

CREATE TABLE seats (
    sheet    TEXT NOT NULL REFERENCES sheets ON DELETE CASCADE,
    position INTEGER NOT NULL,
    symbol   TEXT NOT NULL,
    ink      TEXT NOT NULL,
    colour   TEXT NOT NULL,
    pupil    INTEGER REFERENCES pupils,
    score    INTEGER NOT NULL,
    PRIMARY KEY (sheet, position)
);
CREATE INDEX seats_by_pupil ON seats (pupil);

CREATE TABLE corrections (
    sheet      TEXT NOT NULL REFERENCES sheets ON DELETE CASCADE,
    position   INTEGER NOT NULL,
    correction TEXT NOT NULL, -- JSON, as in the result.
    PRIMARY KEY (sheet, position)
);

-- What people have done to each sheet, for Undo. See history.py. It has no foreign key, since it outlasts each
-- rewriting of its sheet's row.
CREATE TABLE history (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    sheet  TEXT NOT NULL,
    step   TEXT NOT NULL -- JSON
);
CREATE INDEX history_by_sheet ON history (sheet);

-- Sheets whose place a person gave to another. Their files and links stand for that other from then on.
CREATE TABLE replaced (
    id    TEXT PRIMARY KEY,
    sheet TEXT NOT NULL REFERENCES sheets ON DELETE CASCADE
);
CREATE INDEX replaced_by_sheet ON replaced (sheet);

-- Each board as bits, and the boards that are alike. See duplicates.py.
CREATE TABLE boards (
    sheet TEXT PRIMARY KEY REFERENCES sheets ON DELETE CASCADE,
    game  TEXT NOT NULL,
    marks INTEGER NOT NULL,
    bits  TEXT NOT NULL
);
CREATE INDEX boards_by_marks ON boards (game, marks);

CREATE TABLE twins (
    sheet TEXT NOT NULL REFERENCES sheets ON DELETE CASCADE,
    twin  TEXT NOT NULL REFERENCES sheets ON DELETE CASCADE,
    PRIMARY KEY (sheet, twin)
);
CREATE INDEX twins_by_twin ON twins (twin);

-- Each sheet with the earlier one that it may repeat. Being worked out when asked for, this is never out of date.
CREATE VIEW compared AS
SELECT
    this.*,
    (
        SELECT that.id FROM twins JOIN sheets AS that ON that.id = twins.twin
        WHERE twins.sheet = this.id AND that.number < this.number AND NOT that.excluded AND NOT this.excluded
        ORDER BY that.number LIMIT 1
    ) AS same_board,
    -- Two photos alike are of one sheet, whatever the names, but two pairs may type in the same set problem.
    -- A parent's second photo of one game troubles nobody, until a name puts it into the standings.
    (
        SELECT that.id FROM twins JOIN sheets AS that ON that.id = twins.twin
        WHERE twins.sheet = this.id AND that.number < this.number AND NOT that.excluded AND NOT this.excluded
            AND (this.photo OR that.photo OR coalesce(this.players = that.players, TRUE))
            AND (NOT this.casual OR EXISTS (SELECT 1 FROM seats WHERE sheet = this.id AND pupil IS NOT NULL))
        ORDER BY that.number LIMIT 1
    ) AS same_sheet,
    -- A pair plays once in a paired round, and a pupil's second photo of their game is no second game.
    (
        SELECT that.id FROM sheets AS that
        WHERE that.round = this.round AND that.players = this.players AND that.game = this.game
            AND that.number < this.number AND NOT that.excluded AND NOT this.excluded
            AND (this.from_pupil OR EXISTS (SELECT 1 FROM pairings WHERE round = this.round))
        ORDER BY that.number LIMIT 1
    ) AS same_pair
FROM sheets AS this;
