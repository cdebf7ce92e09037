classdef Columns
%COLUMNS Named columns of equal height: as much of a table as a graph's Nodes and Edges need.
  properties
    data
    count
  end

  methods
    function t = Columns(data, count)
      t.data = data;
      t.count = count;
    end

    function varargout = size(t, varargin)
      [varargout{1:max(nargout, 1)}] = size(false(t.count, numel(fieldnames(t.data))), varargin{:});
    end

    function count = height(t)
      count = t.count;
    end

    function varargout = subsref(t, path)
      require_name(path);
      [varargout{1:max(nargout, 1)}] = subsref(t.data, path);
    end

    function t = subsasgn(t, path, value)
      require_name(path);
      t.data = subsasgn(t.data, path, value);
      if size(t.data.(path(1).subs), 1) ~= t.count
        error('MATLAB:table:RowDimensionMismatch', 'The column must have %d rows.', t.count);
      end
    end

    function data = table2columns(t)
      data = t.data;
    end

    function disp(t)
      disp(t.data);
    end
  end
end

function require_name(path)
if ~strcmp(path(1).type, '.')
  error('Isthmus:unsupported', 'Nodes and Edges can be indexed only by the name of a column.');
end
end
